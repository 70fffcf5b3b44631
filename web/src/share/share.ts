export function openShare(): void {}
