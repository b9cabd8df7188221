<?xml version="1.0" encoding="UTF-8"?>
<!--
  Describes earlyret.jar, which cargo builds. To put the jar in your local Maven repository:
  mvn install:install-file -Dfile=earlyret.jar -DpomFile=pom.xml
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

  <dependencies>
    <!-- Only the package earlyret.junit needs it. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>5.9.2</version>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
