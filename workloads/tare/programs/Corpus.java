package tare.programs;

import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** Texts made from a seed, with words as unevenly common as in prose, and who holds which. */
final class Corpus {
    private static final int VOCABULARY = 5000;
    private static final int WORDS_IN_A_TEXT = 60;

    private final SplittableRandom random;
    private final String[] texts;
    private final BitSet[] holders = new BitSet[VOCABULARY];

    Corpus(int count, long seed) {
        random = new SplittableRandom(seed);
        texts = new String[count];
        for (int word = 0; word < VOCABULARY; word++) {
            holders[word] = new BitSet();
        }
        for (int i = 0; i < count; i++) {
            StringJoiner text = new StringJoiner(" ");
            for (int k = 0; k < WORDS_IN_A_TEXT; k++) {
                int word = drawWord();
                holders[word].set(i);
                text.add(spell(word));
            }
            texts[i] = text.toString();
        }
    }

    /** Zipf's law: a word's share falls as one over its rank. */
    int drawWord() {
        return (int) Math.pow(VOCABULARY, random.nextDouble());
    }

    static String spell(int word) {
        return "w" + Integer.toString(word, Character.MAX_RADIX);
    }

    String text(long number) {
        return texts[(int) (number % texts.length)];
    }

    int countWithBoth(int word, int other) {
        BitSet both = (BitSet) holders[word].clone();
        both.and(holders[other]);
        return both.cardinality();
    }
}
