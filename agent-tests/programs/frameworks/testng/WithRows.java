package programs.frameworks.testng;

import java.util.Arrays;
import java.util.Iterator;
import org.testng.annotations.DataProvider;

/** Data providers of the rows 1, 2 and 3. */
public abstract class WithRows {
    @DataProvider
    public Object[][] array() {
        return new Object[][] {{1}, {2}, {3}};
    }

    @DataProvider
    public Iterator<Object[]> lazy() {
        return Arrays.asList(array()).iterator();
    }

    @DataProvider(parallel = true)
    public Object[][] parallel() {
        return array();
    }

    @DataProvider(indices = 0)
    public Object[][] onlyTheFirst() {
        return array();
    }
}
