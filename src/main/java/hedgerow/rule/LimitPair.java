package hedgerow.rule;

/** The limit of the exact strategy, played at a finite horizon, where it has no guarantee. */
final class LimitPair extends HorizonPair {
  LimitPair(long horizon, double position) {
    begin(horizon, position);
  }

  @Override
  public double weight() {
    return LimitFrontier.weight((whole - left / 2.0 + fraction) / Math.sqrt((double) left));
  }

  @Override
  void moved(boolean down) {}

  @Override
  public double bound(int side) {
    return Double.NaN;
  }
}
