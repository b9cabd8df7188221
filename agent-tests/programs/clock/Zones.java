package programs.clock;

import java.time.Instant;
import java.util.TimeZone;

/** Prints the time and the default zone, after choosing that zone itself if it has an argument. */
public final class Zones {
    private Zones() {}

    public static void main(String[] args) {
        if (args.length > 0) {
            System.setProperty("user.timezone", args[0]);
        }
        System.out.println(Instant.now() + " " + TimeZone.getDefault().getID());
    }
}
