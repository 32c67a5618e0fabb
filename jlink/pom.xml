<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.assay</groupId>
    <artifactId>assay</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>assay-runtime</artifactId>
  <packaging>pom</packaging>
  <name>Assay runtime</name>
  <description>The parts of the JDK that the installers ship, in target/runtime.</description>

  <properties>
    <!--
      java.se whole, since users add JDBC drivers of their own. Of the others, jdk.charsets reads old
      encodings, jdk.localedata month names, and jdk.zipfs the samples; the connectors' libraries and
      drivers' sign-in need the rest. Not jdk.jfr, which DuckDB would spend a tenth of a second on.
    -->
    <runtime.modules>java.se,jdk.charsets,jdk.localedata,jdk.zipfs,jdk.unsupported,jdk.net,jdk.management,jdk.naming.dns,jdk.security.auth,jdk.security.jgss,jdk.httpserver</runtime.modules>
    <runtime.platformModules/>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <plugins>
      <!-- jlink writes only into a new folder. -->
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>clean</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/jlink</executable>
              <!-- Not compressed: the package is, and classes load sooner this way. -->
              <arguments>
                <argument>--add-modules=${runtime.modules}${runtime.platformModules}</argument>
                <argument>--no-header-files</argument>
                <argument>--no-man-pages</argument>
                <argument>--output=${project.build.directory}/runtime</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>windows</id>
      <activation>
        <os>
          <family>windows</family>
        </os>
      </activation>
      <properties>
        <!-- The certificates that a company installs in Windows. -->
        <runtime.platformModules>,jdk.crypto.mscapi</runtime.platformModules>
      </properties>
    </profile>
  </profiles>
</project>
