package speed;

import driver.Setup;
import driver.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code run speed}: measures the chosen cases and prints the tables. */
public final class Main {
    private interface Case {
        void measure(Schedule schedule) throws IOException, InterruptedException;
    }

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(Arrays.asList(args));
        double repeat = takeRepeat(words);
        Set<Contender> contenders = takeContenders(words);
        Map<String, Case> cases = cases();
        if (!cases.keySet().containsAll(words)) {
            words.removeAll(cases.keySet());
            Setup.exitWithUsage("no such case or contender: " + words);
        }
        Schedule schedule = new Schedule(contenders, repeat);
        if (!words.isEmpty()) {
            cases.keySet().retainAll(words);
        }
        for (String name : cases.keySet()) {
            System.err.println("measuring " + name);
            cases.get(name).measure(schedule);
        }
        System.out.println(Setup.describeMachine());
        print("Nanoseconds a call", EnumSet.range(Row.CONSTANT, Row.TWO_THREADS), contenders);
        print("Whole runs", EnumSet.range(Row.STARTUP, Row.H2), contenders);
        Targets.print();
    }

    private static Map<String, Case> cases() {
        Map<String, Case> cases = new LinkedHashMap<>();
        cases.put("constant", schedule -> CallCost.measure(schedule, Row.CONSTANT, Stub.CONSTANT, 1));
        cases.put("two-threads", schedule -> CallCost.measure(schedule, Row.TWO_THREADS, Stub.CONSTANT, 2));
        cases.put("false-int", schedule -> CallCost.measure(schedule, Row.FALSE_INT, Stub.ON_INT, 1));
        cases.put("false-string", schedule -> CallCost.measure(schedule, Row.FALSE_STRING, Stub.ON_STRING, 1));
        cases.put("object", schedule -> CallCost.measure(schedule, Row.OBJECT, Stub.OBJECT, 1));
        cases.put("spent", schedule -> CallCost.measure(schedule, Row.SPENT, Stub.ONCE, 1));
        cases.put("startup", WholeRun::measureStartup);
        cases.put("many-rules", ManyRules::measure);
        cases.put("h2", WholeRun::measureH2);
        return cases;
    }

    private static double takeRepeat(List<String> words) {
        int at = words.indexOf("--repeat");
        if (at < 0) {
            return 1;
        }
        words.remove(at);
        String factor = at < words.size() ? words.remove(at) : "";
        if (!factor.matches("\\d*\\.?\\d+") || Double.parseDouble(factor) == 0) {
            Setup.exitWithUsage("--repeat takes a number above 0");
        }
        return Double.parseDouble(factor);
    }

    private static Set<Contender> takeContenders(List<String> words) {
        Set<Contender> named = EnumSet.allOf(Contender.class);
        named.removeIf(contender -> !words.remove(contender.id));
        return named.isEmpty() ? EnumSet.allOf(Contender.class) : named;
    }

    private static void print(String title, Set<Row> rows, Set<Contender> contenders) {
        rows.removeIf(row -> contenders.stream().allMatch(contender -> row.of(contender) == null));
        if (rows.isEmpty()) {
            return;
        }
        List<String> headings = new ArrayList<>();
        headings.add("Case");
        contenders.forEach(contender -> headings.add(contender.heading));
        Table.start(title, headings);
        for (Row row : rows) {
            List<String> cells = new ArrayList<>();
            cells.add(row.label);
            contenders.stream().map(row::of).forEach(of -> cells.add(of == null ? "" : Table.number(of.median())));
            Table.row(cells);
        }
    }
}
