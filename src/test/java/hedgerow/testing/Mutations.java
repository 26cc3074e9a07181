package hedgerow.testing;

import java.util.List;
import java.util.Random;

/** Damages a text at random, for fuzz tests. */
public final class Mutations {
  private Mutations() {}

  /** Makes a few edits, each of which inserts one of the pieces, deletes a little, or cuts off. */
  public static String of(String text, List<String> pieces, Random random) {
    StringBuilder damaged = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
      int at = random.nextInt(damaged.length() + 1);
      int kind = random.nextInt(10);
      if (kind < 6) {
        damaged.insert(at, pieces.get(random.nextInt(pieces.size())));
      } else {
        damaged.delete(at, kind == 9 ? damaged.length() : at + 1 + random.nextInt(4));
      }
    }
    return damaged.toString();
  }
}
