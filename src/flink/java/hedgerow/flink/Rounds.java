package hedgerow.flink;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** Turns the cells of a file's round column into rising numbers. */
final class Rounds {
  private static final Pattern WHOLE = Pattern.compile("[-+]?\\d{1,19}(\\.0*)?");
  private static final Pattern AMBIGUOUS = Pattern.compile("\\d\\d?[-/]\\d\\d?[-/]\\d{2,4}\\b.*");
  private static final DateTimeFormatter DIGITS = DateTimeFormatter.ofPattern("uuuuMMddHHmmss");
  private static final DateTimeFormatter SPELLINGS =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("[uuuu-M-d][uuuu/M/d][uuuu.M.d][d.M.uuuu]")
          .appendPattern("[d-MMM-uuuu][d MMMM uuuu][d MMM uuuu][MMMM d[,] uuuu][MMM d[,] uuuu]")
          .appendPattern("[['T'][ ]H:mm[:ss[.SSSSSSSSS][.SSSSSS][.SSS][.S]][XXX][X]]")
          .toFormatter(Locale.ENGLISH)
          .withResolverStyle(ResolverStyle.STRICT);

  /** Many series share each round, so a cell is often the same as the one above. */
  private String lastText = "0";

  private long lastRound;

  /** Reads a whole number, or a date as a number such as 20240131123000. */
  long read(String text) {
    if (!text.equals(lastText)) {
      lastRound = parse(text);
      lastText = text;
    }
    return lastRound;
  }

  private static long parse(String text) {
    try {
      if (WHOLE.matcher(text).matches()) {
        int point = text.indexOf('.');
        return Long.parseLong(point < 0 ? text : text.substring(0, point));
      }
      TemporalAccessor parts = SPELLINGS.parse(text);
      LocalTime clock = parts.query(TemporalQueries.localTime());
      ZoneOffset offset = parts.query(TemporalQueries.offset());
      // Local time repeats an hour each autumn; UTC does not.
      LocalDateTime time =
          LocalDate.from(parts)
              .atTime(Objects.requireNonNullElse(clock, LocalTime.MIDNIGHT))
              .minusSeconds(offset == null ? 0 : offset.getTotalSeconds());
      if (!time.equals(time.withNano(0))) {
        throw new IllegalArgumentException(
            "times count in whole seconds; give finer rounds as whole numbers");
      }
      return Long.parseLong(time.format(DIGITS));
    } catch (NumberFormatException | DateTimeException e) {
      throw new IllegalArgumentException(
          AMBIGUOUS.matcher(text).matches()
              ? "'" + text + "' could have its day or its month first; write it as 2024-01-31"
              : "a round is a whole number, 2024-01-31 or 2024-01-31 12:30:00",
          e);
    }
  }
}
