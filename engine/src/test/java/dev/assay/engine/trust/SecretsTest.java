package dev.assay.engine.trust;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
  @Test
  void hidesVariablesWhoseNamesSaySecretAndNoOthers() {
    Secrets secrets =
        Secrets.in(
            Map.of(
                "DB_PASSWORD", "p@ss word$1",
                "AWS_SECRET_ACCESS_KEY", "abcdefgh",
                "PWD", "/home/ada",
                "USE_TOKEN", "true"));

    assertThat(secrets.hide("p@ss word$1 xabcdefghx ?p=p%40ss+word%241 /home/ada true"))
        .isEqualTo("*** x***x ?p=*** /home/ada true");
  }

  @Test
  void hidesAShortSecretOnlyWhereItStandsAlone() {
    assertThat(Secrets.NONE.and(List.of("an", "")).hide("Cannot use password=an."))
        .isEqualTo("Cannot use password=***.");
  }

  @Test
  void hidesTheWholeOfASecretThatStartsLikeAnother() {
    assertThat(Secrets.NONE.and(List.of("12345678", "123456789")).hide("123456789"))
        .isEqualTo("***");
  }
}
