/* The native half of tare.stress.NativeCalls: the rounds of tare.Generator. */
#include <jni.h>
#include <stdint.h>

/* Not constants, which would let the compiler fold several rounds into one. */
static volatile uint64_t multiplier = 6364136223846793005U, increment = 1442695040888963407U;

JNIEXPORT jlong JNICALL Java_tare_stress_NativeCalls_advance(JNIEnv *jni, jclass calls, jlong state,
                                                             jint rounds)
{
    uint64_t value = (uint64_t)state, times = multiplier, plus = increment;
    for (jint i = 0; i < rounds; i++)
        value = value * times + plus;
    return (jlong)value;
}
