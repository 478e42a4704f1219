// Debian's Qt is not built for ThreadSanitizer, which therefore cannot see it order one thread's work before another's.
// The linker sends our calls of those functions through here, where each says what it orders, and no more.
// The symbols are Qt 6.4's.
#include <QSemaphore>
#include <QThread>
#include <QThreadPool>

using QtPrivate::QSlotObjectBase;

/// What a thread did before it published an address comes before what another does after it has observed that.
void publish(const void* address) asm("__tsan_release");
void observe(const void* address) asm("__tsan_acquire");

// NOLINTBEGIN(readability-named-parameter): the definitions name them
// clang-format off
bool realInvoke(QObject*, QSlotObjectBase*, Qt::ConnectionType, void*) asm("__real__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
bool invoke(QObject*, QSlotObjectBase*, Qt::ConnectionType, void*) asm("__wrap__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
void realRelease(QSemaphore*, int) asm("__real__ZN10QSemaphore7releaseEi");
void release(QSemaphore*, int) asm("__wrap__ZN10QSemaphore7releaseEi");
void realAcquire(QSemaphore*, int) asm("__real__ZN10QSemaphore7acquireEi");
void acquire(QSemaphore*, int) asm("__wrap__ZN10QSemaphore7acquireEi");
void realStartThread(QThread*, QThread::Priority) asm("__real__ZN7QThread5startENS_8PriorityE");
void startThread(QThread*, QThread::Priority) asm("__wrap__ZN7QThread5startENS_8PriorityE");
bool realWait(QThread*, QDeadlineTimer) asm("__real__ZN7QThread4waitE14QDeadlineTimer");
bool wait(QThread*, QDeadlineTimer) asm("__wrap__ZN7QThread4waitE14QDeadlineTimer");
void realStartTask(QThreadPool*, std::function<void()>, int) asm("__real__ZN11QThreadPool5startESt8functionIFvvEEi");
void startTask(QThreadPool*, std::function<void()>, int) asm("__wrap__ZN11QThreadPool5startESt8functionIFvvEEi");
bool realWaitForDone(QThreadPool*, int) asm("__real__ZN11QThreadPool11waitForDoneEi");
bool waitForDone(QThreadPool*, int) asm("__wrap__ZN11QThreadPool11waitForDoneEi");
int libcClone(int (*)(void*), void*, int, void*, ...) asm("__clone");
int startProcess(int (*)(void*), void*, int, void*, int*) asm("clone");
// clang-format on
// NOLINTEND(readability-named-parameter)

namespace {

/// A call on its way to another thread.
struct Errand : QSlotObjectBase {
    Errand(QSlotObjectBase* itsSlot, const void* itsReceipt)
        : QSlotObjectBase(perform)
        , slot(itsSlot)
        , receipt(itsReceipt)
    {
    }

    static void perform(int operation, QSlotObjectBase* base, QObject* receiver, void** arguments, bool* /*unused*/)
    {
        observe(base);
        auto* errand = static_cast<Errand*>(base);
        if (operation == Call) {
            errand->slot->call(receiver, arguments);
            if (errand->receipt != nullptr)
                publish(errand->receipt);
            publish(base);
        } else if (operation == Destroy) {
            errand->slot->destroyIfLastRef();
            delete errand;
        }
    }

    QSlotObjectBase* slot;
    /// Of a caller that blocks.
    const void* receipt;
};

} // namespace

bool invoke(QObject* receiver, QSlotObjectBase* slot, Qt::ConnectionType type, void* result)
{
    const char receipt = 0;
    const bool blocks = type == Qt::BlockingQueuedConnection;
    QSlotObjectBase* errand = new Errand(slot, blocks ? &receipt : nullptr);
    publish(errand);
    const bool wasInvoked = realInvoke(receiver, errand, type, result);
    if (blocks)
        observe(&receipt);
    return wasInvoked;
}

void release(QSemaphore* semaphore, int count)
{
    publish(semaphore);
    realRelease(semaphore, count);
}

void acquire(QSemaphore* semaphore, int count)
{
    realAcquire(semaphore, count);
    observe(semaphore);
}

void startThread(QThread* thread, QThread::Priority priority)
{
    QObject::connect(thread, &QThread::finished, thread, [thread] { publish(thread); }, Qt::DirectConnection);
    realStartThread(thread, priority);
}

bool wait(QThread* thread, QDeadlineTimer deadline)
{
    const bool hasEnded = realWait(thread, deadline);
    if (hasEnded)
        observe(thread);
    return hasEnded;
}

void startTask(QThreadPool* pool, std::function<void()> task, int priority)
{
    auto* handed = new std::function<void()>(std::move(task));
    publish(handed);
    const auto run = [pool, handed] {
        observe(handed);
        (*handed)();
        delete handed;
        publish(pool);
    };
    realStartTask(pool, run, priority);
}

bool waitForDone(QThreadPool* pool, int milliseconds)
{
    const bool isDone = realWaitForDone(pool, milliseconds);
    if (isDone)
        observe(pool);
    return isDone;
}

/// QProcess starts a child that shares our memory. The sanitizer's own clone() would take that for a fork, and stop
/// following the thread that called it.
int startProcess(int (*child)(void*), void* stack, int flags, void* argument, int* descriptor)
{
    return libcClone(child, stack, flags, argument, descriptor);
}
