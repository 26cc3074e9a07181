package moa.streams;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.yahoo.labs.samoa.instances.Instance;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import com.yahoo.labs.samoa.instances.SparseInstance;
import hedgerow.testing.Mutations;
import hedgerow.testing.RealData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import moa.capabilities.Capability;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableStreamTest {
  private static final String HEADER =
      """
      @relation r
      @attribute a numeric
      @attribute b numeric
      @attribute c {no,'y s','?'}
      @data
      """;

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "elecNormNew",
        "weather",
        "rialto",
        "keystroke",
        "spam",
        "ozone",
        "nomao",
        "segment",
        "bike",
        "abalone",
        "house8L",
        "fried"
      })
  void readsRealStreamsAsMoaDoes(String name) throws IOException {
    Path packed = RealData.file(name + ".arff.gz");
    Path plain = dir.resolve("plain.arff");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(packed))) {
      Files.copy(in, plain);
    }
    ArffFileStream moa = new ArffFileStream(plain.toString(), -1);
    TableStream ours = new TableStream(packed.toString());
    int differing = 0;
    while (moa.hasMoreInstances()) {
      double[] expected = moa.nextInstance().getData().toDoubleArray();
      differing += Arrays.equals(ours.nextInstance().getData().toDoubleArray(), expected) ? 0 : 1;
    }
    assertThat(differing).isZero();
    assertThat(ours.hasMoreInstances()).isFalse();
    assertThat(ours.getHeader().classIndex()).isEqualTo(moa.getHeader().classIndex());
    assertThat(attributes(ours.getHeader())).isEqualTo(attributes(moa.getHeader()));
  }

  @Test
  void keepsWeightsMissingValuesAndQuotedLabels() throws IOException {
    String rows = "1, 2 ,no,{2.5}\n% note\n\n?,-1e3,'?' {0}\r\n3\t4\t?\n5,6,\"y s\",";
    List<Instance> read = rows(open("t.arff", "\uFEFF" + HEADER + rows, ""));
    assertThat(read.stream().map(Instance::toDoubleArray))
        .containsExactly(row(1, 2, 0), row(NaN, -1000, 2), row(3, 4, NaN), row(5, 6, 1));
    assertThat(read).extracting(Instance::weight).containsExactly(2.5, 0.0, 1.0, 1.0);
  }

  @Test
  void keepsSparseRowsSparseAndStoresTheirTarget() throws IOException {
    String text = HEADER + "{1 7, 2 'y s'}, {3}\n{}\n{0 ?, 1 0, 2 ?}\n";
    List<Instance> read = rows(open("t.arff", text, ""));
    assertThat(read).hasOnlyElementsOfType(SparseInstance.class);
    assertThat(read.stream().map(Instance::toDoubleArray))
        .containsExactly(row(0, 7, 1), row(0, 0, 0), row(NaN, 0, NaN));
    assertThat(read.get(0).numValues()).isEqualTo(2);
    assertThat(read.get(0).weight()).isEqualTo(3);
    read.get(1).setMissing(2);
    assertThat(read.get(1).classIsMissing()).isTrue();

    Instance narrowed = rows(open("t.arff", HEADER + "{2 'y s'}\n", "-t B -x a")).get(0);
    assertThat(narrowed.classIndex()).isZero();
    assertThat(narrowed.toDoubleArray()).containsExactly(0, 1);
  }

  @Test
  void readsDatesInUtcAndStringsOnlyWhenLeftOut() throws IOException {
    String text =
        "@relation r\n@attribute d date 'yyyy-MM-dd HH:mm'\n@attribute s string\n"
            + "@attribute y real\n@data\n'1970-01-02 00:01',007,1\n";
    assertThat(rows(open("t.arff", text, "-x s")).get(0).toDoubleArray())
        .containsExactly(86_460_000, 1);
    assertThatThrownBy(() -> open("t.arff", text, "")).hasMessageContaining("line 3: 's' holds");
    assertThatThrownBy(() -> rows(open("t.arff", text + "'1970-01-02 00:01pm',x,1", "-x s")))
        .hasMessageContaining("line 7, attribute 'd'");
    assertThatThrownBy(() -> open("t.arff", text, "-x s -k nominal"))
        .hasMessageContaining("line 4: 'y' is declared numeric");
  }

  static Stream<Arguments> faults() {
    String good = HEADER + "1,2,no\n";
    return Stream.of(
        arguments(good + "1,2\n3,4,no\n", "line 7: the row has values for 2 of 3"),
        arguments(good + "1,2,", "line 7: the row has values for 2 of 3"),
        arguments(good + "1,,2,no\n", "line 7, attribute 'b': the field is empty"),
        arguments(good + ",1,2,no\n", "line 7, attribute 'a': the field is empty"),
        arguments(good + "1,2,no,4\n", "line 7: the row has more values"),
        arguments(good + "1,2,maybe\n", "line 7, attribute 'c': 'maybe' is not one of"),
        arguments(good + "NaN,2,no\n", "line 7, attribute 'a': 'NaN' is not a finite"),
        arguments(good + "1,Infinity,no\n", "line 7, attribute 'b'"),
        arguments(good + "1,1d,no\n", "line 7, attribute 'b'"),
        arguments(good + "1,2,no,{x}\n", "line 7: a row's weight"),
        arguments(good + "1,2,no,{-1}\n", "line 7: a row's weight"),
        arguments(good + "{1 2, 0 1}\n", "line 7: indices have to be ordered"),
        arguments(good + "{0 1, 1 1, 2 no, 3 1}\n", "line 7: '}' expected"),
        arguments(good + "{0 1\n", "line 7: the row ends before"),
        arguments(good + "7".repeat(2_000_001), "line 7: the line is over the limit"),
        arguments("", "is empty"),
        arguments("@relation r\n@attribute {{a}\n@data\n", "line 2: a name or a type expected"),
        arguments("@relation r\n@attribute c {{a}\n@data\n", "line 2: a '{' is out of place"),
        arguments("a,b\n1,2\n", "line 1: this is not ARFF"),
        arguments("@relation r\n@attribute c {a,b", "line 2: } expected"),
        arguments("@relation r\n@attribute c {a,a}\n@data\n", "line 2: A nominal attribute"),
        arguments("@relation r\n@attribute c real", "line 2: the header ends too early"),
        arguments(
            "@relation r\n" + "@attribute b relational\n".repeat(9999), "line 2: relational"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("faults")
  void refusesFaultyArffWithFileAndLine(String text, String message) {
    assertThatThrownBy(() -> rows(open("t.arff", text, "")))
        .hasMessageStartingWith(dir.resolve("t.arff").toString())
        .hasMessageContaining(message);
  }

  @Test
  void givesAResultOrAClearErrorForDamagedArff() throws IOException {
    List<String> pieces =
        List.of(",", "{", "}", "'", "\"", "\\", "\n", " ", "%", "?", "9", "-", " date ", "@data");
    Random random = new Random(3);
    int read = 0;
    for (int i = 0; i < 5000; i++) {
      String text = Mutations.of(HEADER + "1,2,no,{2}\n{0 1, 2 'y s'}\n", pieces, random);
      try (TableStream stream = open("t.arff", text, "")) {
        rows(stream);
        read++;
      } catch (RuntimeException e) {
        assertThat(e).as(text).hasMessageStartingWith(dir.resolve("t.arff").toString());
      }
    }
    assertThat(read).isBetween(100, 4500);
  }

  @Test
  void knowsEveryCsvLabelBeforeTheFirstRow() throws IOException {
    String text =
        ";label;day;x\n" + "0;up;1970-01-02;1,5\n".repeat(500) + "1;down;1970-01-01 01:00+01:00;\n";
    TableStream stream = open("t.csv", text, "-t Label");
    assertThat(attributes(stream.getHeader())).containsExactly("label[down, up]", "day", "x");
    List<Instance> read = rows(stream);
    assertThat(read.get(0).classValue()).isEqualTo(1);
    assertThat(read.get(0).toDoubleArray()).containsExactly(1, 86_400_000, 1.5);
    assertThat(Arrays.equals(read.get(500).toDoubleArray(), row(0, 0, NaN))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 0 1.0 NA      |            | y[0, 1]
          -1 1 1 -1       |            | y[-1, 1]
          10 9 8 9        |            | y[8, 9, 10]
          1 0 1 0         | -k numeric | y
          0 1 0.5 1       |            | y
          10 20 35 41     |            | y
          10 2 5 2 10 5   | -k nominal | y[2, 5, 10]
          1 2 3 other     | -k nominal | y[1, 2, 3, other]
          """)
  void tellsClassesFromAmounts(String cells, String options, String target) throws IOException {
    String text = "x,y\n0.5," + cells.replace(" ", "\n0.5,");
    TableStream stream = open("t.csv", text, options == null ? "" : options);
    assertThat(attributes(stream.getHeader())).containsExactly("x", target);
    assertThat(rows(stream)).hasSize(cells.split(" ").length);
  }

  @Test
  void refusesWhatACsvFileLeavesInDoubt() {
    assertThatThrownBy(() -> open("t.csv", "y\n" + "1\n2\n5\n".repeat(2), ""))
        .hasMessageContaining("[1, 2, 5]", "-k nominal or -k numeric");
    assertThatThrownBy(() -> rows(open("t.csv", "d,y\n01/02/2024,1.5\n", "")))
        .hasMessageContaining("line 2, column 'd': '01/02/2024' is not a date such as");
    assertThatThrownBy(() -> open("t.csv", "x,y\n1,2\n", "-t z"))
        .hasMessageContaining("no column 'z'; its columns are 'x', 'y'");
    StringBuilder ids = new StringBuilder("who,y\n");
    for (int i = 0; i <= 10_000; i++) {
      ids.append("user").append(i).append(",0.5\n");
    }
    assertThatThrownBy(() -> open("t.csv", ids.toString(), ""))
        .hasMessageContaining("line 10002, column 'who': too many different texts");
  }

  @ParameterizedTest
  @ValueSource(strings = {"drift", "regression"})
  void restartsAndCarriesOnInACopy(String sample) {
    TableStream stream = new TableStream(sample);
    List<Instance> all = rows(stream);
    assertThat(stream.estimatedRemainingInstances()).isZero();
    stream.restart();
    for (int i = 0; i < 1000; i++) {
      assertThat(stream.nextInstance().getData().toDoubleArray())
          .isEqualTo(all.get(i).toDoubleArray());
    }
    assertThat(stream.hasMoreInstances()).isTrue();
    assertThat(stream.estimatedRemainingInstances()).isBetween(1L, (long) all.size());
    assertThat(rows((TableStream) stream.copy()).stream().map(Instance::toDoubleArray))
        .containsExactlyElementsOf(all.stream().skip(1000).map(Instance::toDoubleArray).toList());
    stream.close();
  }

  @Test
  void showsInTheLiteView() {
    assertThat(new TableStream().getCapabilities().hasCapability(Capability.VIEW_LITE)).isTrue();
  }

  private TableStream open(String name, String text, String options) throws IOException {
    TableStream stream = new TableStream(Files.writeString(dir.resolve(name), text).toString());
    stream.getOptions().setViaCLIString(options);
    stream.prepareForUse();
    return stream;
  }

  private static List<Instance> rows(TableStream stream) {
    List<Instance> rows = new ArrayList<>();
    while (stream.hasMoreInstances()) {
      rows.add(stream.nextInstance().getData());
    }
    return rows;
  }

  private static List<String> attributes(InstancesHeader header) {
    List<String> attributes = new ArrayList<>();
    for (int a = 0; a < header.numAttributes(); a++) {
      List<String> labels = header.attribute(a).getAttributeValues();
      attributes.add(header.attribute(a).name() + (labels == null ? "" : labels));
    }
    return attributes;
  }

  private static double[] row(double... values) {
    return values;
  }
}
