/* What glibc's malloc has handed out, which neither Java nor /proc can tell from the free space between blocks. */
#include <jni.h>
#include <malloc.h>

JNIEXPORT jlong JNICALL Java_programs_Memory_mallocInUse(JNIEnv *jni, jclass class) {
    (void)jni, (void)class;
    struct mallinfo2 info = mallinfo2();
    return (jlong)(info.uordblks + info.hblkhd);
}
