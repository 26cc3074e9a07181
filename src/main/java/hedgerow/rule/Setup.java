package hedgerow.rule;

/**
 * Everything that a combiner is started on.
 *
 * @param range the most that two experts' losses can differ in one round; infinite if unknown
 */
record Setup(Rule rule, Prior prior, double range) {
  boolean hasRange() {
    return Double.isFinite(range);
  }

  /** Returns ln K, kept above zero so that a lone expert needs no special case. */
  double logExperts() {
    return Math.log(Math.max(2, prior.size()));
  }
}
