#include "ui/load/FileChoice.h"

#include <QFileDialog>

namespace lockscope::ui {

namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const FileKind& kind, const QString& start,
                            const std::function<void(const QString&)>& use)
{
    auto* dialog =
        new QFileDialog(parent, title, start, QFileDialog::tr("%1 (*.%2);;All files (*)").arg(kind.name, kind.suffix));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, use);
    return dialog;
}

} // namespace

void chooseFileToOpen(QWidget* parent, const QString& title, const FileKind& kind, const QString& start,
                      const std::function<void(const QString&)>& use)
{
    auto* dialog = makeFileDialog(parent, title, kind, start, use);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void chooseFileToSave(QWidget* parent, const QString& title, const FileKind& kind, const QString& suggestion,
                      const std::function<void(const QString&)>& use)
{
    auto* dialog = makeFileDialog(parent, title, kind, suggestion, use);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(kind.suffix);
    dialog->open();
}

} // namespace lockscope::ui
