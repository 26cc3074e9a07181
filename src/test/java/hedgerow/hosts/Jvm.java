package hedgerow.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hedgerow.testing.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A child JVM with a chosen class path, and its own Weka home and preferences under a folder. */
record Jvm(Path javaHome, Path folder, List<Path> classPath) {
  static final Path PLUGIN = Path.of("target", "hedgerow.jar");
  static final Path PACKAGE = Path.of("target", "hedgerow-weka.zip");
  private static final Path CURRENT = Path.of(System.getProperty("java.home"));

  /** Weka and its libraries, with neither MOA nor Hedgerow. */
  static Jvm weka(Path folder) throws IOException {
    return new Jvm(
        CURRENT, folder, jars(jar -> !jar.startsWith("moa-") && !jar.startsWith("meka-")));
  }

  /** The plugin and MOA's one jar. */
  static Jvm moaAlone(Path folder) throws IOException {
    return new Jvm(CURRENT, folder, List.of(PLUGIN, moaJar()));
  }

  /** The plugin and both hosts. */
  static Jvm both(Path folder) throws IOException {
    return new Jvm(CURRENT, folder, jars(jar -> true)).plus(PLUGIN);
  }

  static Path moaJar() throws IOException {
    return jars(jar -> jar.startsWith("moa-")).get(0);
  }

  private static List<Path> jars(Predicate<String> wanted) throws IOException {
    try (Stream<Path> all = Files.list(Path.of("target", "lib"))) {
      return all.filter(jar -> wanted.test(jar.getFileName().toString())).sorted().toList();
    }
  }

  private Jvm plus(Path entry) {
    return new Jvm(javaHome, folder, Stream.concat(classPath.stream(), Stream.of(entry)).toList());
  }

  /** Moves to Java 25, from {@code JAVA25_HOME} or Linux's usual folder, or skips the test. */
  Jvm onJava25() {
    File[] installed = new File("/usr/lib/jvm").listFiles((dir, name) -> name.contains("-25"));
    Optional<Path> home =
        Stream.concat(
                Stream.ofNullable(System.getenv("JAVA25_HOME")).map(Path::of),
                Stream.ofNullable(installed).flatMap(Arrays::stream).map(File::toPath))
            .filter(path -> Files.isDirectory(path.resolve("bin")))
            .findFirst();
    require(home.isPresent(), "no Java 25 was found; JAVA25_HOME can name one");
    return new Jvm(home.orElseThrow(), folder, classPath);
  }

  /** Installs a Weka package, offline. */
  Jvm install(Path zip) throws Exception {
    output("weka.core.WekaPackageManager", "-offline", "-install-package", zip);
    return this;
  }

  /** Runs a main class. */
  Outcome run(Object... args) throws Exception {
    return launch(List.of(), args);
  }

  /** Runs a main class that should end well, and returns all that it printed. */
  String output(Object... args) throws Exception {
    return printed(run(args));
  }

  /**
   * Plays a tour under Xvfb and returns what it saw. Screenshots go to {@code target/screens}. Only
   * this package's test classes join the class path, because both hosts scan it for schemes.
   */
  Map<String, String> tour(Class<?> tour, Object argument) throws Exception {
    boolean xvfb =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(dir -> new File(dir, "xvfb-run").canExecute());
    assertThat(xvfb || System.getenv("CI") == null).as("CI has xvfb-run").isTrue();
    require(xvfb, "xvfb-run is not installed, so the GUI cannot be driven");
    Path classes = Files.createDirectories(folder.resolve("tour/hedgerow/hosts"));
    try (Stream<Path> compiled = Files.list(Path.of("target/test-classes/hedgerow/hosts"))) {
      for (Path file : compiled.toList()) {
        Files.copy(file, classes.resolve(file.getFileName()));
      }
    }
    Outcome outcome =
        plus(folder.resolve("tour"))
            .launch(
                List.of("xvfb-run", "-a", "-s", "-screen 0 1280x800x24"),
                "-Dscreens=" + Files.createDirectories(Path.of("target", "screens")),
                tour.getName(),
                argument);
    assertThat(printed(outcome)).doesNotContain("\tat ");
    return outcome
        .out()
        .lines()
        .filter(line -> line.startsWith("saw "))
        .map(line -> line.substring("saw ".length()).split(": ", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }

  private Outcome launch(List<String> wrapper, Object... args) throws Exception {
    List<String> command = new ArrayList<>(wrapper);
    command.add(javaHome.resolve("bin").resolve("java").toString());
    command.add("-Dweka.packageManager.offline=true");
    command.add("-Duser.home=" + folder);
    command.add("-Dhedgerow.home=" + Path.of("").toAbsolutePath());
    command.add("-cp");
    command.add(
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    Arrays.stream(args).map(String::valueOf).forEach(command::add);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("WEKA_HOME", folder.resolve("wekafiles").toString());
    return Outcome.of(builder);
  }

  private static String printed(Outcome outcome) {
    assertThat(outcome.exit()).as(outcome.out() + outcome.err()).isZero();
    return outcome.out() + outcome.err();
  }

  private static void require(boolean met, String otherwise) {
    if (!met) {
      System.err.println("Skipped: " + otherwise);
    }
    assumeTrue(met, otherwise);
  }
}
