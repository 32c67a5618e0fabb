package dev.assay.installers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativesTest {
  private static final List<String> LIBRARIES =
      List.of(
          "/org/xerial/snappy/native/Linux/x86_64/libsnappyjava.so",
          "/org/xerial/snappy/native/Linux/x86_64-musl/libsnappyjava.so",
          "/org/xerial/snappy/native/Linux/x86/libsnappyjava.so",
          "/org/xerial/snappy/native/Linux/armv7/libsnappyjava.so",
          "/org/xerial/snappy/native/Linux/aarch64/libsnappyjava.so",
          "/org/xerial/snappy/native/FreeBSD/x86_64/libsnappyjava.so",
          "/org/xerial/snappy/native/Mac/x86_64/libsnappyjava.dylib",
          "/org/xerial/snappy/native/Mac/aarch64/libsnappyjava.dylib",
          "/org/xerial/snappy/native/Windows/x86/snappyjava.dll",
          "/org/xerial/snappy/native/Windows/x86_64/snappyjava.dll",
          "/META-INF/native/libnetty_transport_native_epoll_riscv64.so");

  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, Linux/x86_64/libsnappyjava.so",
    "Linux, aarch64, Linux/aarch64/libsnappyjava.so",
    "Mac OS X, aarch64, Mac/aarch64/libsnappyjava.dylib",
    "Windows 11, amd64, Windows/x86_64/snappyjava.dll"
  })
  void eachPlatformKeepsItsOwnLibrary(String system, String processor, String kept) {
    assertThat(LIBRARIES.stream().filter(new Natives(system, processor)::isOurs))
        .containsExactly("/org/xerial/snappy/native/" + kept);
  }
}
