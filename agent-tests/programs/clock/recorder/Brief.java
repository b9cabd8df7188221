package programs.clock.recorder;

import java.time.Duration;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/** Waits for a flight recording, whose times come from native code, to stop by itself. */
public final class Brief {
    private Brief() {}

    public static void main(String[] args) throws InterruptedException {
        try (Recording recording = new Recording()) {
            recording.setToDisk(false);
            recording.setDuration(Duration.ofMillis(100));
            recording.start();
            while (recording.getState() == RecordingState.RUNNING) {
                Thread.sleep(10);
            }
            System.out.println("stopped");
        }
    }
}
