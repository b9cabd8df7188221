package harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** The harness's command line. */
public final class Main {
    private static final String USAGE = "usage: java harness.Main EARLYRET [--sources DIR] [--work DIR] [--list]"
            + " [--skip TEXT]... [[--optional] FILTER]...";

    private final Set<Mode> modes = Mode.fromEnvironment();
    private final List<String> filters = new ArrayList<>();
    /** The filters that fail the run if they select no test. */
    private final List<String> requiredFilters = new ArrayList<>();
    private final List<String> exclusions = new ArrayList<>();
    private final Path binary;
    private Path sources = Paths.get("agent-tests").toAbsolutePath();
    private Path work = Paths.get(System.getProperty("java.io.tmpdir"));
    private boolean listOnly;

    private Main(Deque<String> arguments) {
        binary = path(arguments);
        while (!arguments.isEmpty()) {
            String argument = arguments.remove();
            if (argument.equals("--sources")) {
                sources = path(arguments);
            } else if (argument.equals("--work")) {
                work = path(arguments);
            } else if (argument.equals("--skip")) {
                exclusions.add(value(arguments));
            } else if (argument.equals("--optional")) {
                filters.add(value(arguments));
            } else if (argument.equals("--list")) {
                listOnly = true;
            } else if (argument.startsWith("-")) {
                throw new IllegalArgumentException(USAGE);
            } else {
                filters.add(argument);
                requiredFilters.add(argument);
            }
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        // Otherwise Windows drops the quotes within a child's argument.
        System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
        Main main;
        try {
            main = new Main(new ArrayDeque<>(Arrays.asList(arguments)));
        } catch (IllegalArgumentException wrongUsage) {
            System.err.println(wrongUsage.getMessage());
            System.exit(2);
            return;
        }
        System.exit(main.run() ? 0 : 1);
    }

    private boolean run() throws IOException, InterruptedException {
        Path runDirectory = Files.createTempDirectory(Disk.directory(work), "earlyret-tests-").toRealPath();
        Workspace workspace = new Workspace(binary, sources, runDirectory);
        Runner runner = new Runner(workspace);
        List<Variant> variants = select(workspace, runner);
        if (listOnly) {
            variants.forEach(variant -> System.out.println(variant + ": test"));
        } else {
            System.out.println("running " + variants.size() + " tests on JDK " + Jdk.VERSION + ", modes " + modes);
            runner.runAll(variants);
        }
        if (!runner.anyFailed()) {
            Disk.delete(runDirectory);
        }
        return listOnly ? !runner.anyFailed() : runner.summarise();
    }

    private List<Variant> select(Workspace workspace, Runner runner) {
        List<Variant> variants = new ArrayList<>();
        for (Path folder : Disk.list(sources.resolve("tests"))) {
            try {
                if (Files.isDirectory(folder) && mayHoldSelectedTests(folder)) {
                    variants.addAll(Discovery.variants(workspace, folder, modes));
                }
            } catch (AssertionError | ClassNotFoundException broken) {
                runner.fail("tests/" + folder.getFileName(), broken, "");
            }
        }
        variants.removeIf(variant -> exclusions.stream().anyMatch(variant.toString()::contains)
                || !filters.isEmpty() && filters.stream().noneMatch(variant.toString()::contains));
        variants.removeIf(variant -> variant.test.onlyOnRequest()
                && filters.stream().noneMatch(filter -> filter.startsWith(variant.toString().split("\\.")[0] + ".")));
        for (String filter : requiredFilters) {
            if (variants.stream().noneMatch(variant -> variant.toString().contains(filter))) {
                runner.fail("filter " + filter, new AssertionError("it selects no test on JDK " + Jdk.VERSION), "");
            }
        }
        return variants;
    }

    /** A filter that starts with a folder's name and a dot spares compiling the other folders. */
    private boolean mayHoldSelectedTests(Path folder) {
        return filters.isEmpty() || filters.stream().anyMatch(filter -> {
            Path named = folder.resolveSibling(filter.split("\\.", -1)[0]);
            return filter.indexOf('.') <= 0 || !Files.isDirectory(named) || named.equals(folder);
        });
    }

    private static Path path(Deque<String> arguments) {
        return Paths.get(value(arguments)).toAbsolutePath().normalize();
    }

    private static String value(Deque<String> arguments) {
        if (arguments.isEmpty()) {
            throw new IllegalArgumentException(USAGE);
        }
        return arguments.remove();
    }
}
