package tests.harm;

import harness.Cases;
import harness.Engine;
import harness.Jdk;
import harness.Table;
import harness.Test;
import harness.TestCase;

/** A rule may use what the class of its method has no access to. */
public final class AccessTest extends TestCase {
    private static final String VAULT = "programs.harm.far.Vault";

    private Table table;

    @Test
    public void rulesReachPastJavasAccessChecks() {
        table = new Table(this, "Access", VAULT, "java.util.*");
        privateMembers();
        packagePrivateClasses();
        jdkInternals();
        table.run();
    }

    /** {@code forName} asks the loader of its caller, which must be the program's. */
    @Test
    public void aCallerSensitiveCallSeesTheProgram() {
        table = new Table(this, "CallerSensitive", VAULT);
        table.member("static Vault compiledWithThisClass;");
        table.row("Class<?>", "Class.forName(\"" + VAULT + "\")").gives("class " + VAULT);
        // Under auto, this class gets a prologue and the one above a breakpoint.
        table.member("static final class Other { static Class<?> find(String name) { return null; } }");
        table.member("static Object byArgument() { return Other.find(\"" + VAULT + "\"); }");
        Cases cases = table.cases();
        cases.rule("~.Other.find = Class.forName(arg0)").gives("byArgument", "class " + VAULT);
        table.run().expectQuiet();
    }

    @Test(engines = {Engine.AUTO, Engine.FORCE})
    public void soDoesOneInPlaceOfALambda() {
        table = new Table(this, "CallerSensitiveLambda");
        table.member("interface Finder { Class<?> find(String name); }");
        table.member("static Object found() { Finder f = name -> null; return f.find(Finder.class.getName()); }");
        table.member("static Object isFound() { return found() == Finder.class; }");
        table.cases().rule("~.Finder.find = Class.forName(arg0)").gives("isFound", "true");
        table.run().expectQuiet();
    }

    @Test
    public void anEnumConstantIsItselfWhileItIsConstructed() {
        table = new Table(this, "Constructed");
        table.member("enum Tier { FREE, GOLD; final int[] seen = {is(), isNot(), has(new Tier[] {this})};"
                + " int is() { return 0; } int isNot() { return 0; } int has(Tier[] tiers) { return 0; } }");
        table.member("static Object free() { return Tier.FREE.seen; }");
        table.member("static Object gold() { return Tier.GOLD.seen; }");
        Cases cases = table.cases();
        cases.rule("~.Tier.is = 1 when this == GOLD");
        cases.rule("~.Tier.isNot = 1 when GOLD != this").gives("free", "int[]{0, 1, 0}");
        cases.rule("~.Tier.has = 1 when arg0 contains GOLD").gives("gold", "int[]{1, 0, 1}");
        table.run().expectQuiet();
    }

    private void privateMembers() {
        table.row("Vault", "new " + VAULT + "(2)").gives("vault of inner 2");
        table.row("String", VAULT + ".NAME").gives("vault");
        table.row("long", VAULT + ".total").gives("5000000000L");
        table.row("double", "byte b", VAULT + ".mix(b, 2, 0.5)").call("(byte) -1", "1.5");
        table.row("String", VAULT + ".join(\"a\", \"b\")").gives("a+b");
        table.row("String", "int n", VAULT + ".fail()").call("1", Table.REAL);
        table.row("int", "1 when " + VAULT + ".total > 1 && " + VAULT + ".shared.size == 3").gives("1");
        table.row("int", "throw new " + VAULT + ".Failure()").gives("threw " + VAULT + "$Failure");
    }

    private void packagePrivateClasses() {
        table.row("Object", "new " + VAULT + ".Inner(4)").gives("inner 4");
        table.row("Object", VAULT + ".Grade.LOW").gives("LOW");
        table.row("Object", VAULT + ".Inner.class").gives("class " + VAULT + "$Inner");
        table.row("int", VAULT + ".sizeOf(" + VAULT + ".inner(5))").gives("5");
        table.row("int", VAULT + ".sizes(" + VAULT + ".shared, new " + VAULT + ".Inner(1))").gives("2");
        table.row("List<Object>", "[" + VAULT + ".shared, " + VAULT + ".Grade.HIGH]").gives("[inner 3, HIGH]");
        table.row("int", "Vault v", "1 when v.inner.size == 2 && v.inner.grade == HIGH")
                .call("Vault.of(2)", "1").call("Vault.of(3)", Table.REAL).call("null", Table.REAL);
    }

    private void jdkInternals() {
        table.row("Object", "new sun.nio.cs.UTF_8()").gives("UTF-8");
        table.row("boolean", (Jdk.VERSION > 8 ? "jdk.internal.misc" : "sun.misc") + ".VM.isBooted()").gives("true");
        table.row("int", "java.lang.Integer.IntegerCache.high").gives("127");
        table.row("List<String>", "new java.util.Collections.EmptyList()").gives("[]");
        table.row("int", "java.util.HashMap.tableSizeFor(9)").gives("16");
        table.row("int", "LinkedList<String> list", "1 when list.size == 1 && list.first.item == \"a\"")
                .call("new LinkedList<>(Arrays.asList(\"a\"))", "1").call("new LinkedList<>()", Table.REAL);
    }
}
