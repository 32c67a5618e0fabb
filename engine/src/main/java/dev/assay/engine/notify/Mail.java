package dev.assay.engine.notify;

import jakarta.mail.MessagingException;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** Sends plain text through the SMTP server that the environment names. */
record Mail(Map<String, String> variables) {
  static final String HOST = "ASSAY_SMTP_HOST";

  private static final String PATIENCE_MILLIS = "10000";

  void send(String address, String subject, String text) throws IOException {
    String user = variables.get("ASSAY_SMTP_USER");
    String port = variables.getOrDefault("ASSAY_SMTP_PORT", "587");
    Properties settings = new Properties();
    settings.setProperty("mail.smtp.host", variables.getOrDefault(HOST, ""));
    settings.setProperty("mail.smtp.port", port);
    settings.setProperty("mail.smtp.ssl.enable", String.valueOf(port.equals("465")));
    settings.setProperty("mail.smtp.ssl.checkserveridentity", "true");
    settings.setProperty("mail.smtp.starttls.enable", "true");
    // A password never travels in the clear.
    settings.setProperty("mail.smtp.starttls.required", String.valueOf(user != null));
    Stream.of("connectiontimeout", "timeout", "writetimeout")
        .forEach(name -> settings.setProperty("mail.smtp." + name, PATIENCE_MILLIS));
    String sender =
        variables.getOrDefault(
            "ASSAY_SMTP_FROM", user != null && user.contains("@") ? user : address);
    settings.setProperty("mail.from", sender);
    try {
      MimeMessage message = new MimeMessage(jakarta.mail.Session.getInstance(settings));
      message.setFrom(new InternetAddress(sender));
      message.setRecipient(MimeMessage.RecipientType.TO, new InternetAddress(address));
      message.setSubject(subject.replaceAll("\\s+", " ").strip(), "UTF-8");
      message.setText(text, "UTF-8");
      if (user == null) {
        Transport.send(message);
      } else {
        Transport.send(message, user, variables.getOrDefault("ASSAY_SMTP_PASSWORD", ""));
      }
    } catch (MessagingException e) {
      throw new IOException(
          String.valueOf(e.getMessage())
              .lines()
              .findFirst()
              .orElse("the server refused it")
              .strip(),
          e);
    }
  }
}
