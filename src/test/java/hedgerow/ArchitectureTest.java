package hedgerow;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dependencies point one way, and each host's classes work without the other host. */
class ArchitectureTest {
  private static final JavaClasses SOURCE = new ClassFileImporter().importPath("target/classes");
  private static final String MOA = "moa com.yahoo com.github.javacliparser ";
  private static final String HOSTS =
      MOA + "weka org.apache.flink hedgerow.flink hedgerow.arff hedgerow.cli ";

  @ParameterizedTest
  @CsvSource({
    "hedgerow.rule, " + HOSTS + "hedgerow.mix hedgerow.report hedgerow.io hedgerow.learn",
    "hedgerow.mix, " + HOSTS + "hedgerow.report hedgerow.io hedgerow.learn",
    "hedgerow.learn, " + HOSTS + "hedgerow.mix hedgerow.report hedgerow.io",
    "hedgerow.io, " + HOSTS + "hedgerow.rule hedgerow.mix hedgerow.report",
    "hedgerow.report, " + HOSTS,
    "moa, weka hedgerow.cli org.apache.flink",
    "weka, " + MOA + "hedgerow.cli org.apache.flink"
  })
  void dependsOnNoneOf(String part, String forbidden) {
    String[] packages =
        Arrays.stream(forbidden.split(" ")).map(name -> name + "..").toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(part + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages)
        .check(SOURCE);
  }
}
