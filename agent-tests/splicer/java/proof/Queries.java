package proof;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Paths;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** Prints the rows or the stack trace of some statements, run by the H2 in the directory {@code proof.classes}. */
public final class Queries {
    private static final String[] STATEMENTS = {
        "create table item(id int primary key, kind varchar(10), price decimal(9, 2))",
        "insert into item select x, case mod(x, 2) when 0 then 'even' else 'odd' end, x / 4.0"
                + " from system_range(1, 500)",
        "create index by_kind on item(kind, price)",
        "select kind, count(*), sum(id) from item group by kind order by kind",
        "update item set price = price * 2 where id in (select id from item where kind like 'o%')",
        "select a.id, b.price, rank() over (order by b.price desc) from item a join item b on b.id = a.id + 1"
                + " where a.id < 6 order by 1",
        "select json_object('day': date '2024-02-28' + 2), regexp_replace('abc', 'b+', '-')",
        "insert into item values (1, 'again', 0)",
        "select 1 / (id - 3) from item",
        "select from where",
    };

    private Queries() {}

    public static void main(String[] args) throws Exception {
        URL[] path = {Paths.get(System.getProperty("proof.classes")).toUri().toURL()};
        Class<?> driver = Class.forName("org.h2.Driver", true, new URLClassLoader(path));
        try (Connection connection =
                        ((Driver) driver.getConstructor().newInstance()).connect("jdbc:h2:mem:", new Properties());
                Statement statement = connection.createStatement()) {
            for (String sql : STATEMENTS) {
                Traces.print(
                        () -> statement.execute(sql) ? rows(statement.getResultSet()) : statement.getUpdateCount());
            }
        }
    }

    private static String rows(ResultSet rows) throws SQLException {
        StringBuilder text = new StringBuilder();
        while (rows.next()) {
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                text.append(rows.getString(column)).append(' ');
            }
            text.append('\n');
        }
        return text.toString();
    }
}
