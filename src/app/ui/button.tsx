import type { ButtonHTMLAttributes, ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';

/** Something that the player can choose to do. */
export interface Offer {
  label: string;
  run(): void;
  look?: string;
}

type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'role'> & {
  /** Any of `primary`, `accent`, `mint`, `danger`, `big`, `small` and `icon`. */
  look?: string;
};

export function Button({ look = '', ...rest }: ButtonProps) {
  return <button type="button" class={`button ${look}`} {...rest} />;
}

interface FileButtonProps {
  look: string;
  children: ComponentChildren;
  onFiles(files: File[]): void;
  isForFolder?: boolean;
  multiple?: boolean;
  autofocus?: boolean;
}

/** Opens the browser's file chooser. It names no file types, since iOS greys out those that it does not know. */
export function FileButton({ onFiles, isForFolder, multiple, ...rest }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        {...{ webkitdirectory: isForFolder }}
        multiple={multiple}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Choosing the same file again must count as a change.
          currentTarget.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
