<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>dist</id>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>src/dist/bin/ackord</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/dist/bin/ackord.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>windows</lineEnding>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
