package programs.sites;

import java.util.Scanner;

/** Reads lines such as "first 10", makes so many calls with the arguments 0, 1, 2..., and prints the results' sum. */
public final class Caller {
    private Caller() {}

    static final class First {
        static long value(int n) { return 0; }
        static long other(int n) { return 0; }
    }

    static final class Second {
        static long value(int n) { return 0; }
    }

    interface Task {
        long run(int n);
    }

    private static Task named(String name) {
        switch (name) {
            case "first":
                return First::value;
            case "other":
                return First::other;
            case "second":
                return Second::value;
            case "lambda":
                return Lambda.TASK;
            default:
                throw new IllegalArgumentException(name);
        }
    }

    /** A type of its own, so that a rule on it covers one lambda and not the method references above. */
    interface Job {
        long work(int n);
    }

    static final class Lambda {
        static final Job JOB = n -> 0;
        static final Task TASK = JOB::work;
    }

    public static void main(String[] unused) {
        for (Scanner input = new Scanner(System.in); input.hasNext(); ) {
            Task task = named(input.next());
            int calls = input.nextInt();
            long sum = 0;
            for (int n = 0; n < calls; n++) {
                sum += task.run(n);
            }
            System.out.println(sum);
        }
    }
}
