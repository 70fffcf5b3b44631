export function openCode(_button: HTMLElement): void {}
