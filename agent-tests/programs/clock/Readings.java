package programs.clock;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.logging.Level;
import java.util.logging.LogRecord;

/** What each wall clock reads, in milliseconds since 1970. */
public final class Readings implements Callable<Object> {
    /** With -Xbatch, enough for the optimising compiler. */
    private static final int HOT = 20_000;

    public static void main(String[] args) {
        System.out.println(new Readings().call());
    }

    @Override
    public Object call() {
        LongSupplier reference = System::currentTimeMillis;
        Map<String, Long> readings = new TreeMap<>();
        readings.put("System", System.currentTimeMillis());
        readings.put("reference", reference.getAsLong());
        readings.put("Instant", Instant.now().toEpochMilli());
        readings.put("ZonedDateTime", ZonedDateTime.now().toInstant().toEpochMilli());
        readings.put("Clock", Clock.systemUTC().millis());
        readings.put("Date", new Date().getTime());
        readings.put("Calendar", Calendar.getInstance().getTimeInMillis());
        readings.put("LogRecord", new LogRecord(Level.INFO, "").getMillis());
        readings.put("day", LocalDate.now(ZoneOffset.UTC).toEpochDay());
        long[] compiled = new long[3];
        for (int call = 0; call < HOT; call++) {
            readInto(compiled, reference);
        }
        readings.put("compiledSystem", compiled[0]);
        readings.put("compiledInstant", compiled[1]);
        readings.put("compiledReference", compiled[2]);
        return readings;
    }

    private static void readInto(long[] readings, LongSupplier reference) {
        readings[0] = System.currentTimeMillis();
        readings[1] = Instant.now().toEpochMilli();
        readings[2] = reference.getAsLong();
    }
}
