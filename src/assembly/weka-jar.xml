<!-- The plugin less one class. Weka resolves ".Hedgerow" by loading every class of that name,
     and dies on MOA's learner when MOA is not installed. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>for-weka</id>
  <formats><format>jar</format></formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <includes><include>hedgerow:hedgerow</include></includes>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes><exclude>moa/classifiers/meta/Hedgerow.class</exclude></excludes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
