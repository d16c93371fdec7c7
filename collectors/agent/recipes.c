/* The native half of tare.causes.Natives. One build serves every JDK from 8 on. */
#include <jni.h>
#include <jvmti.h>
#include <time.h>

JNIEXPORT jint JNICALL Java_tare_causes_Natives_forceGarbageCollection(JNIEnv *jni, jclass natives)
{
    JavaVM *vm;
    jvmtiEnv *jvmti;
    /* An older JVM refuses the JVMTI_VERSION of a newer header. */
    if ((*jni)->GetJavaVM(jni, &vm) != JNI_OK ||
        (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) != JNI_OK)
        return JVMTI_ERROR_INVALID_ENVIRONMENT;
    return (jint)(*jvmti)->ForceGarbageCollection(jvmti);
}

/* A GC that cannot pin the array must put off any collection until it is released. */
JNIEXPORT void JNICALL Java_tare_causes_Natives_holdCritical(JNIEnv *jni, jclass natives,
                                                             jbyteArray array, jint millis)
{
    void *elements = (*jni)->GetPrimitiveArrayCritical(jni, array, NULL);
    if (!elements)
        return;
    nanosleep(&(struct timespec){millis / 1000, millis % 1000 * 1000000L}, NULL);
    (*jni)->ReleasePrimitiveArrayCritical(jni, array, elements, JNI_ABORT);
}
