#include "ui/widgets/FileChoice.h"

#include "lockscope/base/Result.h"

#include <QFileDialog>

namespace lockscope::ui {

namespace {

QString filterOf(const FileKind& kind)
{
    return QStringLiteral("%1 (*.%2)").arg(kind.name, kind.suffixes.join(" *."));
}

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const QList<FileKind>& kinds, const QString& start,
                            const std::function<void(const QString&)>& use)
{
    QStringList filters;
    for (const auto& kind : kinds)
        filters << filterOf(kind);
    filters << Tr::tr("All files (*)");

    auto* dialog = new QFileDialog(parent, title, start, filters.join(";;"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, use] { use(dialog->selectedFiles().value(0)); });
    return dialog;
}

} // namespace

void chooseFileToOpen(QWidget* parent, const QString& title, const FileKind& kind, const QString& start,
                      const std::function<void(const QString&)>& use)
{
    auto* dialog = makeFileDialog(parent, title, {kind}, start, use);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void chooseFileToSave(QWidget* parent, const QString& title, const QList<FileKind>& kinds, const QString& suggestion,
                      const std::function<void(const QString&)>& use)
{
    auto* dialog = makeFileDialog(parent, title, kinds, suggestion, use);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(kinds.first().suffixes.first());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, kinds](const QString& filter) {
        if (const auto kind = std::ranges::find(kinds, filter, filterOf); kind != kinds.end())
            dialog->setDefaultSuffix(kind->suffixes.first());
    });
    dialog->open();
}

} // namespace lockscope::ui
