package tare.programs;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import tare.Parameters;
import tare.Worker;
import tare.Workload;

/** Moves money between accounts in an in-memory H2 database. An operation is one transaction. */
public final class H2Transfers implements Workload {
    private static final String URL = "jdbc:h2:mem:bank;LOCK_TIMEOUT=60000";
    private static final long OPENING_BALANCE = 1000;

    private final int accounts;
    private final Connection owner = DriverManager.getConnection(URL);
    private final AtomicLong transfers = new AtomicLong();
    private final SplittableRandom seeds = new SplittableRandom(1);

    public H2Transfers(Parameters parameters) throws SQLException {
        accounts = parameters.whole("accounts");
        try (Statement statement = owner.createStatement()) {
            statement.execute("CREATE TABLE account"
                    + "(id INT PRIMARY KEY, balance BIGINT, moves BIGINT)"
                    + " AS SELECT x - 1, " + OPENING_BALANCE + ", 0 FROM SYSTEM_RANGE(1, "
                    + accounts + ")");
        }
    }

    @Override
    public Worker newWorker() throws SQLException {
        return new Teller();
    }

    @Override
    public void verify() throws SQLException {
        try (Statement statement = owner.createStatement();
                ResultSet sums = statement.executeQuery(
                        "SELECT SUM(balance), SUM(moves) FROM account")) {
            sums.next();
            Worker.expect("the money in the bank", sums.getLong(1), accounts * OPENING_BALANCE);
            Worker.expect("the number of moves", sums.getLong(2), 2 * transfers.get());
        }
    }

    private final class Teller extends Worker {
        private final Connection connection = DriverManager.getConnection(URL);
        private final PreparedStatement read =
                connection.prepareStatement("SELECT balance FROM account WHERE id = ?");
        private final PreparedStatement move = connection.prepareStatement(
                "UPDATE account SET balance = balance + ?, moves = moves + 1 WHERE id = ?");
        private final SplittableRandom random = seeds.split();

        Teller() throws SQLException {
            connection.setAutoCommit(false);
        }

        @Override
        protected void step() throws SQLException {
            int from = random.nextInt(accounts);
            int to = (from + 1 + random.nextInt(accounts - 1)) % accounts;
            long amount = balanceOf(from) / 10;
            // Locking the lower account first rules out deadlock between tellers.
            add(Math.min(from, to), from < to ? -amount : amount);
            add(Math.max(from, to), from < to ? amount : -amount);
            connection.commit();
            operations++;
        }

        private long balanceOf(int account) throws SQLException {
            read.setInt(1, account);
            try (ResultSet row = read.executeQuery()) {
                row.next();
                return row.getLong(1);
            }
        }

        private void add(int account, long amount) throws SQLException {
            move.setLong(1, amount);
            move.setInt(2, account);
            move.executeUpdate();
        }

        @Override
        protected void verify() {
            transfers.addAndGet(operations);
        }
    }
}
