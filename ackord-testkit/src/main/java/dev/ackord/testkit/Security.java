package dev.ackord.testkit;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** The certificate, the passwords and the matching settings for both ends of the client listener. */
final class Security {
    private static final String PLAIN_LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private final boolean tls;
    private final boolean authorizer;
    private final Path keyStore;
    private final Path certificate;
    private final String keyStorePassword = UUID.randomUUID().toString();
    private final String adminPassword = UUID.randomUUID().toString();
    private final String userPassword = UUID.randomUUID().toString();

    Security(boolean tls, boolean authorizer, Path folder) {
        this.tls = tls;
        this.authorizer = authorizer;
        this.keyStore = folder.resolve("broker.p12");
        this.certificate = folder.resolve("broker.pem");
        if (tls) {
            createCertificate();
        }
    }

    String protocol() {
        if (tls) {
            return "SASL_SSL";
        }
        return authorizer ? "SASL_PLAINTEXT" : "PLAINTEXT";
    }

    Map<String, String> nodeSettings() {
        Map<String, String> settings = new HashMap<>();
        if (tls || authorizer) {
            settings.put("listener.name.client.sasl.enabled.mechanisms", "PLAIN");
            settings.put(
                    "listener.name.client.plain.sasl.jaas.config",
                    PLAIN_LOGIN + "user_admin=\"" + adminPassword + "\" user_user=\"" + userPassword + "\";");
        }
        if (tls) {
            settings.put("ssl.keystore.type", "PKCS12");
            settings.put("ssl.keystore.location", keyStore.toString());
            settings.put("ssl.keystore.password", keyStorePassword);
        }
        if (authorizer) {
            settings.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
            // Replication and the test kit's own clients use listeners without a login.
            settings.put("super.users", "User:admin;User:ANONYMOUS");
        }
        return settings;
    }

    Map<String, Object> adminSettings() {
        return tls || authorizer ? login("admin", adminPassword) : new HashMap<>();
    }

    Map<String, Object> userSettings() {
        if (!authorizer) {
            throw new IllegalStateException("Only a cluster built with authorizer() has an unprivileged user");
        }
        return login("user", userPassword);
    }

    private Map<String, Object> login(String user, String password) {
        Map<String, Object> settings = new HashMap<>();
        settings.put("security.protocol", protocol());
        settings.put("sasl.mechanism", "PLAIN");
        settings.put("sasl.jaas.config", PLAIN_LOGIN + "username=\"" + user + "\" password=\"" + password + "\";");
        if (tls) {
            settings.put("ssl.truststore.type", "PEM");
            settings.put("ssl.truststore.location", certificate.toString());
        }
        return settings;
    }

    private void createCertificate() {
        var keytool = new ProcessBuilder(
                        ChildJvm.jdkTool("keytool"),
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
        keytool.environment().put("STORE_PASSWORD", keyStorePassword);
        int status = Wait.forResult("keytool", Reaper.start(keytool).onExit()).exitValue();
        if (status != 0) {
            throw new TestkitException("keytool could not create a certificate: status " + status);
        }
        try {
            byte[] encoded = KeyStore.getInstance(keyStore.toFile(), keyStorePassword.toCharArray())
                    .getCertificate("broker")
                    .getEncoded();
            Files.writeString(
                    certificate,
                    "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(encoded)
                            + "\n-----END CERTIFICATE-----\n");
        } catch (IOException | GeneralSecurityException e) {
            throw new TestkitException("Cannot export the brokers' certificate", e);
        }
    }
}
