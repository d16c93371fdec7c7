/* An agent that only asks for the right to retransform classes, which makes the JIT note what each
 * compiled method depends on. Without those notes, an older JVM throws away all its compiled
 * code when JFR first starts, and what it compiles anew may be a few percent faster or slower. */
#include <jvmti.h>

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved)
{
    jvmtiEnv *jvmti;
    jvmtiCapabilities wanted = {.can_retransform_classes = 1};
    return (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) == JNI_OK &&
                   (*jvmti)->AddCapabilities(jvmti, &wanted) == JVMTI_ERROR_NONE
               ? JNI_OK
               : JNI_ERR;
}
