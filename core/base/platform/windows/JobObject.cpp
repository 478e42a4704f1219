#include "lockscope/base/platform/windows/JobObject.h"

#include <QProcess>

namespace lockscope::platform {

JobObject::JobObject(QProcess& process, DWORD creationFlags)
    : QObject(&process)
    , m_handle(::CreateJobObjectW(nullptr, nullptr))
{
    setLimits(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
    process.setCreateProcessArgumentsModifier([this, creationFlags](QProcess::CreateProcessArguments* arguments) {
        arguments->flags |= creationFlags | CREATE_SUSPENDED;
        m_started = arguments->processInformation;
    });
    connect(&process, &QProcess::started, this, [this] {
        if (::AssignProcessToJobObject(m_handle, m_started->hProcess))
            ::ResumeThread(m_started->hThread);
        else
            ::TerminateProcess(m_started->hProcess, ::GetLastError());
    });
}

JobObject::~JobObject()
{
    ::CloseHandle(m_handle);
}

bool JobObject::isEmpty() const
{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts{};
    ::QueryInformationJobObject(m_handle, JobObjectBasicAccountingInformation, &counts, sizeof counts, nullptr);
    return counts.ActiveProcesses == 0;
}

void JobObject::killAll() const
{
    ::TerminateJobObject(m_handle, 1);
}

void JobObject::letGo() const
{
    setLimits(0);
}

void JobObject::setLimits(DWORD flags) const
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = flags;
    ::SetInformationJobObject(m_handle, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

} // namespace lockscope::platform
