import java.util.Random;
import java.util.concurrent.Callable;

public class Sorting implements Callable<int[]> {
    private final int[] numbers = new Random(1).ints(1000).toArray();

    public int[] call() {
        int[] copy = numbers.clone();
        java.util.Arrays.sort(copy);
        return copy;
    }
}
