package shop;

import java.util.List;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A small Spring Boot service that answers from a database in memory. */
@SpringBootApplication
@RestController
public class Shop {
    private final JdbcTemplate database;

    Shop(JdbcTemplate database) {
        this.database = database;
        database.execute("create table item as select x id, mod(x, 100) shelf, 'item ' || x name,"
                + " mod(x * 37, 1000) cents from system_range(1, 1000)");
        database.execute("create index on item (shelf)");
    }

    public static void main(String[] args) {
        SpringApplication.run(Shop.class, args);
    }

    @GetMapping("/shelves/{shelf}")
    List<Map<String, Object>> shelf(@PathVariable("shelf") int shelf) {
        return database.queryForList("select * from item where shelf = ? order by cents", shelf);
    }
}
