package dev.assay.engine.database;

import dev.assay.engine.core.Connectors;
import dev.assay.engine.core.Failure;
import dev.assay.engine.core.Folders;
import dev.assay.engine.core.Span;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * Finds the driver for a URL: among the user's jars, and then among those that come with Assay.
 *
 * @param folder the user's jars. It is never the contract's to choose, as a jar is a program.
 */
public record Drivers(Path folder) {
  private static final String VARIABLE = "ASSAY_DRIVERS";
  private static final String LOGIN_SECONDS = "15";

  // Drivers log URLs to standard error. A logger keeps its level only while somebody holds it.
  private static final List<Logger> QUIET =
      Stream.of("org.postgresql", "com.microsoft.sqlserver").map(Logger::getLogger).toList();

  /** {@code variables} are the process's environment. */
  public static Drivers of(Map<String, String> variables) {
    String named = variables.getOrDefault(VARIABLE, "");
    return new Drivers(
        named.isEmpty() ? Folders.ofUser(variables).resolve("drivers") : Path.of(named));
  }

  Connection connect(Server server, Span blame) throws SQLException {
    QUIET.forEach(logger -> logger.setLevel(Level.OFF));
    Properties properties = new Properties();
    if (server.url().startsWith(Server.POSTGRES)) {
      if ((server.url() + server.properties().keySet()).contains("binaryTransfer")) {
        throw Failure.contract("Leave binaryTransfer out: Assay reads PostgreSQL's texts.", blame);
      }
      properties.putAll(
          Map.of(
              "binaryTransfer",
              "false",
              "loginTimeout",
              LOGIN_SECONDS,
              "tcpKeepAlive",
              "true",
              "ApplicationName",
              "Assay"));
    } else if (server.url().startsWith(Server.SQL_SERVER)) {
      properties.putAll(Map.of("loginTimeout", LOGIN_SECONDS, "applicationName", "Assay"));
    }
    properties.putAll(server.properties());
    try {
      for (Path jars : List.of(folder, Connectors.folder("jdbc"))) {
        for (Driver driver : ServiceLoader.load(Driver.class, Connectors.loader(jars))) {
          // Through Assay's own DuckDB a query would get past the confinement of contract SQL.
          if (!driver.getClass().getName().startsWith("org.duckdb.")
              && driver.acceptsURL(server.url())) {
            return driver.connect(server.url(), properties);
          }
        }
      }
    } catch (ServiceConfigurationError | LinkageError e) {
      throw Failure.resource(
          "A driver in " + folder + " cannot be loaded: " + e.getMessage(), blame);
    }
    throw Failure.resource(
        "No driver takes the URL of %s. Check it, or put the driver's jar into %s or the folder that %s names."
            .formatted(server.address(), folder, VARIABLE),
        blame);
  }
}
