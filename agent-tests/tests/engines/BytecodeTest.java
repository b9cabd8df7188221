package tests.engines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Engine;
import harness.Jvm;
import harness.Test;
import harness.TestCase;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;

/** What the patch engine must mind in a class file. */
public final class BytecodeTest extends TestCase {
    private static final String ANTIQUE = "programs.engines.Antique";
    private static final String ANTIQUE_FILE = "programs/engines/Antique.class";
    private static final String POSITION = "programs.bytecode.Position";

    @Test
    public void classesFromBeforeStackMapsTakeRules() throws IOException {
        Path classes = compile(ANTIQUE, "-source", "8", "-target", "8", "-Xlint:-options");
        // The JVM ignores an attribute that it does not know. Version 50 may lack frames, and older ones do.
        byte[] frameless = new String(Files.readAllBytes(classes.resolve(ANTIQUE_FILE)), ISO_8859_1)
                .replace("StackMapTable", "UnknownToJava").getBytes(ISO_8859_1);
        Jvm jvm = java("programs.engines.Antiques")
                .rules(ANTIQUE + ".sum = 7 when arg0 < 0", ANTIQUE + ".quotient = \"forced\" when arg0 == 1");
        int[] versions = {45, 48, 49, 50};
        for (int version : versions) {
            // Below 45.3 the Code attribute had another layout.
            ByteBuffer.wrap(frameless).putShort(4, (short) (version == 45 ? 3 : 0)).putShort(6, (short) version);
            Disk.write(directory().resolve("v" + version).resolve(ANTIQUE_FILE), frameless);
            jvm.args("v" + version);
        }
        jvm.run().expectQuiet()
                .expectOut(Collections.nCopies(versions.length, "7 6 forced 2 none").toArray(new String[0]));
    }

    @Test(engines = {Engine.AUTO, Engine.PATCH}, minJdk = 9)
    public void aSpentRuleRestoresTheOriginalCode() {
        Child child = java(POSITION).options("log=debug").rules(POSITION + ".here = -1 after 1 times 1").start();
        Check.that(Integer.parseInt(child.ask("")) > 0, "the armed method has no prologue");
        Check.equal("-1", child.ask(""), "the forced call");
        Check.contains(child.awaitErrLine("disarmed"), "Position.here");
        Check.equal("0", child.ask(""), "the position once disarmed");
        child.finish().expectStatus(0);
    }
}
