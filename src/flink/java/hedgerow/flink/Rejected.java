package hedgerow.flink;

/** A record that could not be used, or a round that was given up, and why. */
public record Rejected(String series, long round, String reason) {}
