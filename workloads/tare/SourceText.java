package tare;

import java.io.File;
import javax.tools.SimpleJavaFileObject;

/** Java source that the compiler takes from memory. */
public final class SourceText extends SimpleJavaFileObject {
    private final String text;

    public SourceText(String path, String text) {
        super(new File(path).toURI(), Kind.SOURCE);
        this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** As with {@code java File.java}, a public class need not be named as its file is. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind otherKind) {
        return otherKind == Kind.SOURCE && !simpleName.endsWith("-info");
    }
}
