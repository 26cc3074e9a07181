<!-- The MOA classes, for lib/ in the Weka package: found by name there, but never searched. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>moa-part</id>
  <formats><format>jar</format></formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <includes><include>hedgerow:hedgerow</include></includes>
      <unpack>true</unpack>
      <unpackOptions>
        <includes><include>moa/**</include></includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
