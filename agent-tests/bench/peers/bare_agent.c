/* The floor for the force engine: a breakpoint on Subject.ofInt that forces 7, with no checks and no counts. */
#include <jvmti.h>
#include <string.h>

static void JNICALL on_breakpoint(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jmethodID method, jlocation at) {
    (void)jni, (void)method, (void)at;
    (*jvmti)->ForceEarlyReturnInt(jvmti, thread, 7);
}

static void JNICALL on_class_prepare(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jclass class) {
    (void)thread;
    char *signature;
    if ((*jvmti)->GetClassSignature(jvmti, class, &signature, NULL) != JVMTI_ERROR_NONE) {
        return;
    }
    if (strcmp(signature, "Lprograms/Subject;") == 0) {
        (*jvmti)->SetBreakpoint(jvmti, (*jni)->GetStaticMethodID(jni, class, "ofInt", "(I)I"), 0);
    }
    (*jvmti)->Deallocate(jvmti, (unsigned char *)signature);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)options, (void)reserved;
    jvmtiEnv *jvmti;
    jvmtiCapabilities capabilities = {.can_force_early_return = 1, .can_generate_breakpoint_events = 1};
    jvmtiEventCallbacks callbacks = {.Breakpoint = on_breakpoint, .ClassPrepare = on_class_prepare};
    int failed = (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2)
        || (*jvmti)->AddCapabilities(jvmti, &capabilities)
        || (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks)
        || (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_CLASS_PREPARE, NULL)
        || (*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_BREAKPOINT, NULL);
    return failed ? JNI_ERR : JNI_OK;
}
