export function chooseFile(): void {}
export function openFile(_file: File): void {}
