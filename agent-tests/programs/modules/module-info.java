/** Exports and opens nothing. */
module closed {
}
