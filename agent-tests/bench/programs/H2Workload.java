package programs;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Inserts, updates and reads rows in memory. The stubbed method is called only at the end, so the agent idles. */
public final class H2Workload {
    private static final int ROWS = 2_000;

    private H2Workload() {}

    public static void main(String[] args) throws SQLException, IOException {
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:");
                Statement statement = db.createStatement()) {
            statement.execute("create table account(id int primary key, owner varchar, balance int)");
            statement.execute("create index by_owner on account(owner)");
            forEachRow(db, "insert into account values(?1, 'owner ' || mod(?1, 500), 1)");
            forEachRow(db, "update account set balance = balance + 2 where id = ?1");
            long total = forEachRow(db, "select sum(balance) from account where owner = 'owner ' || mod(?1, 500)");
            if (total != 3L * ROWS * (ROWS / 500)) {
                throw new AssertionError("the balances add up to " + total);
            }
        }
        OneCall.main(args);
    }

    /** Returns the sum of what the statement selects. */
    private static long forEachRow(Connection db, String sql) throws SQLException {
        long sum = 0;
        try (PreparedStatement statement = db.prepareStatement(sql)) {
            for (int id = 0; id < ROWS; id++) {
                statement.setInt(1, id);
                if (statement.execute()) {
                    try (ResultSet row = statement.getResultSet()) {
                        row.next();
                        sum += row.getLong(1);
                    }
                }
            }
        }
        return sum;
    }
}
