package dev.assay.app;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.assay.engine.language.Planner;
import dev.assay.engine.live.Preview;
import dev.assay.engine.trust.Consent;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses APP =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("test-classes"))
          .importPackages("dev.assay.app");

  @Test
  void panesImportNoOtherPane() {
    slices()
        .matching("dev.assay.app.window.(*)..")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(resideInAPackage("..window.shell.."), alwaysTrue())
        .ignoreDependency(alwaysTrue(), resideInAnyPackage("..window.model..", "..window.kit.."))
        .check(APP);
  }

  @Test
  void theWindowsPackagesHaveNoCycles() {
    slices().matching("dev.assay.app.window.(*)..").should().beFreeOfCycles().check(APP);
  }

  @Test
  void theWindowBuildsAndRunsNoSql() {
    noClasses()
        .that()
        .resideInAPackage("..window..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.sql\\..*|org\\.duckdb\\..*|dev\\.assay\\.engine\\.(duck\\..*|sql\\.(Sql|Terms?)|rel\\.Query)")
        .check(APP);
  }

  @Test
  void theWindowNeverTakesConsentAsGiven() {
    noClasses()
        .that()
        .resideInAPackage("..window..")
        .should()
        .callConstructor(Planner.class, Map.class)
        .orShould()
        .callConstructor(Preview.class, Map.class, Consumer.class)
        .orShould()
        .accessField(Consent.class, "GIVEN")
        .check(APP);
  }

  @Test
  void theModelHoldsNoControls() {
    noClasses()
        .that()
        .resideInAPackage("..window.model..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx.scene", "javafx.scene.control..", "javafx.scene.layout..")
        .check(APP);
  }

  @Test
  void onlyTheWindowLoadsJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..window..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javafx..")
        .check(APP);
  }
}
