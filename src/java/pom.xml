<?xml version="1.0" encoding="UTF-8"?>
<!--
  Describes earlyret.jar, which cargo builds and `earlyret install-jar` installs.
  It has no dependencies: the adapter for a test framework uses the project's own copy of that framework.
-->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>earlyret</groupId>
  <artifactId>earlyret</artifactId>
  <version>0.1.0</version>
  <packaging>jar</packaging>

  <name>earlyret</name>
  <description>Makes Java methods return early with a type-checked value.</description>

  <licenses>
    <license>
      <name>MIT</name>
    </license>
  </licenses>
</project>
