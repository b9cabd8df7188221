package programs.values;

public enum Color {
    RED,
    GREEN,
    /** A constant with a body is an instance of a subclass. */
    BLUE {
        @Override
        public String toString() {
            return "blue with a body";
        }
    }
}
