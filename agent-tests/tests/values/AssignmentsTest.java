package tests.values;

import harness.Table;
import harness.Test;
import harness.TestCase;

/** What a {@code do} can write. Each rule's value reads back what its statements wrote. */
public final class AssignmentsTest extends TestCase {
    private static final String BEAN = "new Account.Bean()";

    private Table table;

    @Test
    public void reachFieldsElementsAndArguments() {
        table = new Table(this, "Assignments", "java.util.*", "programs.values.*");
        fields();
        elementsAndArguments();
        refusals();
        table.run();
    }

    private void fields() {
        table.member("private static long total;");
        table.member("private static List<Long> kept;");
        table.row("String", "total + \"\" + kept do total = 5 do total <<= 2 do total++ do kept = [total]")
                .gives("21[21]");
        table.row("int", "programs.values.Account.opened() do programs.values.Account.opened = 7").gives("7");
        table.row("Object", "Account.Bean b", "b do b.text += 1 do b.flag ^= true do b.tiny -= 130 do b.letter = 'a' "
                + "do b.ratio = 0.5 do b.weight-- do b.color = RED do b.limit = 3 do b.paths = {1: []}")
                .call(BEAN, "#-1[unset1, true, 126, 97, 0.5, -1.0, RED, null, null, Optional[3], {1=[]}]");
        table.row("Object", "Account.Holder<Long> h", "h do h.held = 1 do h.held *= 2.5")
                .call("new Account.Holder<>()", "holds 2L");
        table.row("int", "Account.Bean b", "1 do b.tiny = 1").call("null", Table.REAL)
                .failsWith("NullPointerException");
    }

    private void elementsAndArguments() {
        table.row("int[][]", "int[][] all", "all do all[0][1] += 4 do all[1] = [9]")
                .call("new int[2][2]", "int[][]{int[]{0, 4}, int[]{9}}");
        table.row("int", "Object[] all", "1 do all[0] = 1").call("new String[1]", Table.REAL)
                .failsWith("ArrayStoreException");
        table.row("String", "Integer n, char c", "n + \"\" + c do n++ do c += 1").call("1, 'a'", "2b");
    }

    private void refusals() {
        table.row("int", "Account a", "1 do a.name = \"x\"").rejected("a.name", "final");
        table.row("int", "1 do Integer.MAX_VALUE = 1").rejected("final");
        table.row("int", "Account a", "1 do a.title = \"x\"").rejected("a.title", "cannot be assigned");
        table.row("int", "int[] all", "1 do all.length = 1").rejected("cannot be assigned");
        table.row("int", "int n", "1 do (int) n = 1").rejected("cannot be assigned");
        table.row("int", "int n", "1 do n = \"x\"").rejected("String", "int");
        table.row("int", "int n", "1 do n += \"x\"").rejected("String", "int");
        table.row("int", "List<int[]> all", "1 do all.remove(0)[0]++").rejected("twice");
        table.row("int", "int n", "1 on return do n = 2").rejected("`n`", "change nothing");
    }
}
