package programs.platform;

import earlyret.EarlyReturn;
import java.io.IOException;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Paths;

/** Maps a file, as a loader does with a library. Then it stubs the rule after it, if any, and waits for its input. */
public final class Mapping {
    /** The mapping lasts as long as this does. */
    static MappedByteBuffer mapped;

    private Mapping() {}

    public static void main(String[] args) throws IOException {
        try (FileChannel file = FileChannel.open(Paths.get(args[0]))) {
            mapped = file.map(FileChannel.MapMode.READ_ONLY, 0, 1);
        }
        System.out.println("mapped");
        if (args.length > 1) {
            EarlyReturn.force(args[1]).close();
        }
        System.in.read();
    }
}
