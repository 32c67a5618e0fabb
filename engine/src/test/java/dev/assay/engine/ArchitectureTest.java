package dev.assay.engine;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses ENGINE =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("test-classes"))
          .importPackages("dev.assay.engine");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.assay.engine.(*)..").should().beFreeOfCycles().check(ENGINE);
  }

  @Test
  void theEngineKnowsNoWindow() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..", "java.awt..", "dev.assay.app..")
        .check(ENGINE);
  }

  @Test
  void onlyOnePackageTouchesJdbc() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..engine.duck..", "..engine.database..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "org.duckdb..")
        .check(ENGINE);
  }

  @Test
  void whatAContractMeansDoesNotDependOnHowItIsEvaluated() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..engine.language..",
            "..engine.plan..",
            "..engine.steps..",
            "..engine.rules..",
            "..engine.expr..",
            "..engine.flow..",
            "..engine.rel..",
            "..engine.bind..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..engine.duck..", "..engine.eval..")
        .check(ENGINE);
  }

  @Test
  void aPreviewCannotWrite() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..engine.live..", "..engine.eval..", "..engine.tally..", "..engine.bind..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..engine.write..", "..engine.run..")
        .check(ENGINE);
  }
}
