package dev.ackord.testkit;

import dev.ackord.testkit.internal.Processes;
import dev.ackord.testkit.internal.Reaper;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;

/** The brokers' self-signed certificate, and the settings that present and trust it. */
final class Certificate {
    private final Path keyStore;
    private final Path pem;
    private final String password = UUID.randomUUID().toString();

    Certificate(Path folder) {
        keyStore = folder.resolve("broker.p12");
        pem = folder.resolve("broker.pem");
        generate();
        export();
    }

    Map<String, String> brokerSettings() {
        return Map.of(
                "ssl.keystore.type",
                "PKCS12",
                "ssl.keystore.location",
                keyStore.toString(),
                "ssl.keystore.password",
                password);
    }

    Map<String, String> clientSettings() {
        return Map.of("ssl.truststore.type", "PEM", "ssl.truststore.location", pem.toString());
    }

    private void generate() {
        var keytool = new ProcessBuilder(
                        Processes.jdkTool("keytool"),
                        "-genkeypair",
                        "-J-XX:TieredStopAtLevel=1",
                        "-alias",
                        "broker",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "SAN=dns:localhost,ip:" + ReservedPort.HOST,
                        "-keystore",
                        keyStore.toString(),
                        "-storepass:env",
                        "STORE_PASSWORD")
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD);
        keytool.environment().put("STORE_PASSWORD", password);
        int status = Wait.forResult("keytool", Reaper.start(keytool).onExit()).exitValue();
        if (status != 0) {
            throw new TestkitException("keytool could not create a certificate: status " + status);
        }
    }

    private void export() {
        try {
            byte[] encoded = KeyStore.getInstance(keyStore.toFile(), password.toCharArray())
                    .getCertificate("broker")
                    .getEncoded();
            Files.writeString(
                    pem,
                    "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(encoded)
                            + "\n-----END CERTIFICATE-----\n");
        } catch (IOException | GeneralSecurityException e) {
            throw new TestkitException("Cannot export the brokers' certificate", e);
        }
    }
}
