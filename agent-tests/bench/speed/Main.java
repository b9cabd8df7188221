package speed;

import driver.Rounds;
import driver.Setup;
import driver.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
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
        Rounds rounds = new Rounds(words);
        Set<Contender> contenders = takeContenders(words);
        Map<String, Case> programs = wholePrograms();
        Set<String> cases = new HashSet<>(programs.keySet());
        Arrays.stream(CallRow.values()).forEach(row -> cases.add(row.caseName));
        if (!cases.containsAll(words)) {
            words.removeAll(cases);
            Setup.exitWithUsage("no such case or contender: " + words);
        }
        if (!words.isEmpty()) {
            cases.retainAll(words);
        }
        Schedule schedule = new Schedule(contenders, rounds);
        CallCost.measure(schedule, callRows(cases));
        programs.keySet().retainAll(cases);
        for (String name : programs.keySet()) {
            System.err.println("measuring " + name);
            programs.get(name).measure(schedule);
        }
        System.out.println(Setup.describeMachine());
        printCalls();
        Targets.print();
    }

    private static Map<String, Case> wholePrograms() {
        Map<String, Case> cases = new LinkedHashMap<>();
        cases.put("tomcat", Throughput::measure);
        cases.put("startup", Startup::measure);
        cases.put("many-rules", ManyRules::measure);
        cases.put("one-method", RulesOnOneMethod::measure);
        cases.put("clock", MovedClock::measure);
        cases.put("deadlines", Deadlines::measure);
        return cases;
    }

    private static Set<CallRow> callRows(Set<String> cases) {
        Set<CallRow> rows = EnumSet.noneOf(CallRow.class);
        for (CallRow row : CallRow.values()) {
            if (cases.contains(row.caseName)) {
                rows.add(row);
                if (row.plain != null && row.setting.hasJdk()) {
                    rows.add(row.plain);
                }
            }
        }
        return rows;
    }

    private static Set<Contender> takeContenders(List<String> words) {
        Set<Contender> named = EnumSet.allOf(Contender.class);
        named.removeIf(contender -> !words.remove(contender.id));
        return named.isEmpty() ? EnumSet.allOf(Contender.class) : named;
    }

    /** The other rows have only auto in them, and show among the targets. */
    private static void printCalls() {
        Set<CallRow> rows = EnumSet.range(CallRow.CONSTANT, CallRow.LAMBDA);
        Set<Contender> contenders = EnumSet.allOf(Contender.class);
        contenders.removeIf(contender -> rows.stream().allMatch(row -> row.nanos.of(contender) == null));
        rows.removeIf(row -> contenders.stream().allMatch(contender -> row.nanos.of(contender) == null));
        if (rows.isEmpty()) {
            return;
        }
        List<String> headings = new ArrayList<>();
        headings.add("Case");
        contenders.forEach(contender -> headings.add(contender.heading));
        Table.start("Nanoseconds a call", headings);
        for (CallRow row : rows) {
            List<String> cells = new ArrayList<>();
            cells.add(row.label);
            contenders.stream().map(row.nanos::of)
                    .forEach(samples -> cells.add(samples == null ? "" : Table.number(samples.median())));
            Table.row(cells);
        }
    }
}
