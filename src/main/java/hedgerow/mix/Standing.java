package hedgerow.mix;

/**
 * The headline of a {@link Ledger}.
 *
 * @param best the expert that the combination is furthest behind
 * @param regret the regret to that expert
 * @param bound what that regret cannot exceed, or NaN if no theorem applies
 */
public record Standing(int best, double regret, double bound) {}
