<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.assay</groupId>
    <artifactId>assay</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>assay-installers</artifactId>
  <name>Assay installers</name>
  <description>The app image in target/image, and this platform's packages in target/dist.</description>

  <properties>
    <!-- "all" that this machine has the tools for, "none", or a list such as deb,tar.gz -->
    <packages>all</packages>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <!-- All that is shipped. It is built first, and its licences are listed. -->
  <dependencies>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-runtime</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-app</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-lake</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-spark</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.sqlserver</groupId>
      <artifactId>mssql-jdbc</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.7.1</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>add-third-party</goal>
            </goals>
            <configuration>
              <excludedScopes>test,provided</excludedScopes>
              <excludedGroups>dev\.assay</excludedGroups>
              <failOnMissing>true</failOnMissing>
              <force>true</force>
              <outputDirectory>${project.build.directory}/libraries</outputDirectory>
              <thirdPartyFilename>libraries.txt</thirdPartyFilename>
            </configuration>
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
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-cp</argument>
                <argument>${project.build.outputDirectory}</argument>
                <argument>dev.assay.installers.Packager</argument>
                <argument>${project.basedir}/..</argument>
                <argument>${output}</argument>
                <argument>${project.version}</argument>
                <argument>${packages}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
