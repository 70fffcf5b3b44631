export function useTable(_table: string): void {}
