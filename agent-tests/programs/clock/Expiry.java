package programs.clock;

import java.io.FileInputStream;
import java.io.InputStream;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.concurrent.Callable;

/** Checks the certificate that the test has left in the working directory. */
public final class Expiry implements Callable<Object> {
    @Override
    public Object call() throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        try (InputStream in = new FileInputStream("shop.jks")) {
            store.load(in, null);
        }
        try {
            ((X509Certificate) store.getCertificate("shop")).checkValidity();
            return "valid";
        } catch (CertificateException e) {
            return e.getClass().getSimpleName();
        }
    }
}
